# Why each refused line of check_formulas_2024.csv is refused, by its number in that file's column `line`.
# The causes are model-labelled. test_compilations.py holds the numbers to the lines that the parser refuses.

prose:
  an instruction or a worked example, and no check: [1285, 4604, 9032, 9345, 9556, 12483, 12492]
  the calculation is given in words: [4998, 4999, 5362, 5364, 10908, 10910, 10944, 14280]
  a sentence says who may skip the check: [9729, 9827]
  it restates the line above it: [6297, 6301]
  a form, a part or a tier is named by its title:
    [8780, 8782, 8784, 15737, 15739, 15743, 15745, 15747, 15757, 15760, 15762, 15764, 15768, 15770, 15772, 15773, 15774,
     15775, 15776]
  a row is named by its label: [2332, 20053, 20059, 20061, 22373, 22375, 22377]
  the scope is described for each of two parts: [13740, 21256, 21258, 21260, 21262]

typo:
  two rules are run together: [1303, 5132, 5734, 6694, 16220, 19468]
  a word or a sign is doubled: [2098, 5710]
  a row is given as a column: [2532, 2534]
  a cell's column stands before its row: [2809]
  a comparison lacks its second figure: [3647]
  a bracket has no partner: [7976, 9026, 9339, 12598, 12600, 12602]
  a space splits a column's id: [8072, 8514]
  a bracket stands inside a row's number: [11555]
  the line is cut off: [10912, 10920, 10928, 10946, 10954, 10962, 22709]
  Markdown's emphasis is left in it: [10938, 10940]
  commas stand for an ellipsis: [15201]
  a stray quotation mark ends it: [21803]
  a zero stands for the column O: [22481]

unclear:
  bare names stand for weights that the line does not give: [4134]
  a sum has no ends: [4777]
  the last row is called n: [12784, 12788, 12790, 12792, 12794, 12796, 12798, 12800]
  the mark of memorandum items may cover one reference or all: [20063]

beyond the notation:
  an ellipsis runs over products: [5358]
  the scope names rows G1 to G10, which no form here can have: [13485, 13487, 13489, 13491]
  the scope names rows by their section: [15223]
