"""What each page says. A module's `pages` gives its pages and the files that they load."""
