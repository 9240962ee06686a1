"""Hints, verdicts and reviews, as data. `wording` puts them into English."""
