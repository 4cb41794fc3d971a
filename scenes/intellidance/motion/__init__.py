"""From cues to joints."""
