"""`greed arena`: AI levels, Python policies and programs played against each other."""
