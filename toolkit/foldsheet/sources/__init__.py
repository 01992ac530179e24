"""Study files and spot lists, read into a Study."""
