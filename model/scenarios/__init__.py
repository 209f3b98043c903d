"""Reads a what-if's words into conditions on the season.

`clauses` and `predicates` know the grammar and nothing of any league. `reading` finds each clause's
teams, and hands it to `results`, `finishes` or `absences`, which make a `Supposition` of it. `odds`
then works out the chances under those conditions, and `changes` picks the ones that moved.
"""
