"""From typed text to what it says: its words, their roles, and the scope of its operators."""
