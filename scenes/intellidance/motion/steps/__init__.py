"""The key poses of each kind of cue: dances, gestures, walks and captures."""
