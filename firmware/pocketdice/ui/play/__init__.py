"""The screens that a roll passes through. Of these only the set-up is always in memory."""
