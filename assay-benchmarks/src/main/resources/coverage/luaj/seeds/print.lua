local t = {1, 2}
print("n", t[1] + 2)
