"""Monte Carlo seasons. Arrays have a row for each team or game and a column for each season."""
