function sum(items) {
  var total = 0;
  for (var i = 0; i < items.length; i++) {
    if (items[i] > 1) total += items[i];
  }
  return total;
}
print("sum", sum([1, 2, 3]));
