"""Two candidates and a few words: the methods of the Lesson pages."""
