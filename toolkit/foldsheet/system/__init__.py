"""What every layer shares: errors, progress, limits and safe files. No poker."""
