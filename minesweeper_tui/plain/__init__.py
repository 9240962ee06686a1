"""Line mode: a game in questions and answers, for pipes, screen readers and dumb terminals."""
