"""Turns forecasts into pages, charts and downloads."""
