"""Jinja pages and SVG charts, with their CSS and JavaScript."""
