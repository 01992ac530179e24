"""What every sheet is made of: styles, tables of formulas, checks and plots."""
