"""The live feeds: SportsDataverse release files and ESPN's scoreboard."""
