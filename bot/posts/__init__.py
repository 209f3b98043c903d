"""Scheduled posts: what a channel asked for, when each post is due, and sending it once."""
