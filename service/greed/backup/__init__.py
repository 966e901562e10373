"""Export and import: everything in a store that cannot be rebuilt, as one file.

Start reading at exports.py. game_lines.py and account_lines.py define the file's lines, and
json_texts.py splits a file into them. account_history.py copies an account's notices and results.
"""
