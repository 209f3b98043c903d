"""The questions that a `Forecast` answers, the same way in Discord and in the terminal."""
