"""How the machine learns: step by step, and then what each learner keeps."""
