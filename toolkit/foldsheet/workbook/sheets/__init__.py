"""The sheets of the coach's workbook. A report borrows About and Opponents."""
