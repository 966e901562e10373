wake()
