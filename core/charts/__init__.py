"""Altair charts, one module for each page or family of pages."""
