"""How a body holds together: kinematics, footing and weight."""
