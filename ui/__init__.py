"""What the pages share: frame, settings, cached calls, widgets and charts."""
