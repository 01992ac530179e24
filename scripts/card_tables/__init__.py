"""Makes the tables in poker/cards/tables: python -m scripts.card_tables."""
