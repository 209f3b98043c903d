"""The Discord bot: slash commands, scheduled posts and subscriptions."""
