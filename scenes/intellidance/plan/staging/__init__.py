"""What acts are written with: a stage, its company, its camera and its scenery."""
