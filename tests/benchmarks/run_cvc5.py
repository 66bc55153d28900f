"""Runs the SMT-LIB script on standard input, and prints its answers and then the CPU time that it took."""

import sys
from time import process_time

import cvc5

script, started = sys.stdin.read(), process_time()
solver = cvc5.Solver(cvc5.TermManager())
for option in ("incremental", "finite-model-find"):
    solver.setOption(option, "true")
parser = cvc5.InputParser(solver)
parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, script, "problem")
answers = []
while not (command := parser.nextCommand()).isNull():
    answers.append(command.invoke(solver, parser.getSymbolManager()))
print("".join(answers), process_time() - started)
