"""The study board: any position, typed or pasted, with its odds and its reasons."""
