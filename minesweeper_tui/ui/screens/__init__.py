"""The screens, and the kinds that they share: a list of choices, a page and a text field."""
