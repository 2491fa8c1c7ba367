"""stylo's everyday methods: distances, style maps, rolling attribution and verification."""
