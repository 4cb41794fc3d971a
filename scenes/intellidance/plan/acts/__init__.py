"""The acts. Every module here is loaded, and registers its act with `programme.act`."""
