export const formula = {
  'formula-empty': 'The formula is empty.',
  'formula-over-limit': 'The formula has {length} characters, but the limit is {limit}.',
  'formula-missing-operator':
    'In “{formula}”, an operator is missing at position {position}. To multiply, write *, as in 2*w.',
  'formula-missing-value': 'In “{formula}”, a number or name is missing at position {position}.',
  'formula-unknown-name':
    'In “{formula}”, “{name}” at position {position} is unknown. Use {allowed}.',
  'formula-new-parameter':
    'If {name} is a parameter, list it with all the others in parameters, as in parameters="a k c".',
  'formula-unknown-character':
    'In “{formula}”, “{name}” at position {position} has no meaning. Use + - * / ^, round brackets and a decimal point.',
  'formula-open-bracket': 'In “{formula}”, the bracket at position {position} is never closed.',
  'formula-stray-bracket': 'In “{formula}”, the bracket at position {position} was never opened.',
  'formula-one-argument':
    'In “{formula}”, {name} at position {position} needs one value in brackets, as in {name}(w).',
  'formula-two-arguments':
    'In “{formula}”, {name} at position {position} needs two or more values in brackets, as in {name}(w, 0).',
};
