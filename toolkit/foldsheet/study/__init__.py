"""What a user asks for: value spellings, the grid, charts and the sizing comparison."""
