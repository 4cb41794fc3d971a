"""The instruments of the rendering benchmark."""
