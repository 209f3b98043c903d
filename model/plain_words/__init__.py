"""Turns a fan's plain words into one of the questions that a forecast answers.

There is no language model. `terms` cuts a text into known phrases and other words, `mentions` finds
the names among those others, `parsed_text` gathers both, and `rules` chooses the question.
`routing.route` runs those steps.
"""
