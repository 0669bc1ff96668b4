export const writingText = {
  'quantity-unknown': 'In “{formula}”, “{name}” is not a quantity of this problem. Use {allowed}.',
  'quantity-needs-test': '“{name}” needs held-out points. Set test or test-data.',
  'quantity-needs-points': '“{name}” needs points, and a landscape has none.',
  'quantity-predict':
    'In “{formula}”, predict needs one value in brackets for each feature, {count} in all.',
};
