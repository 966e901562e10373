"""What bot authors use.

`public` has the functions and the game that `import greed` offers, and `arguments` checks what is
passed to them. `arena` plays one game between policies, for `greed arena`.
"""
