"""The course on the screen: what is learnt and due, and the exercises."""
