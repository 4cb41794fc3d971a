"""The script: every word of the film, a lesson's replacements, and the facts filled in."""
