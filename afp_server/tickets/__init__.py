"""Delivers tickets by mail, by webhook or to a helpdesk, and brings the team's replies back."""
