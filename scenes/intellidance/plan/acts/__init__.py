"""The acts. Each is a function of its module's name that writes its beats into a show."""
