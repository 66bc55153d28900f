"""Gives the SMT-LIB script on standard input to z3 or cvc5, and prints the answers and then the CPU time."""

import sys
from importlib import import_module
from time import process_time


def in_z3(z3, script):
    context = z3.Context()
    return z3.Z3_eval_smtlib2_string(context.ref(), script)


def in_cvc5(cvc5, script):
    solver = cvc5.Solver(cvc5.TermManager())
    for option in ("incremental", "finite-model-find"):
        solver.setOption(option, "true")
    parser, answers = cvc5.InputParser(solver), []
    parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, script, "problem")
    while not (command := parser.nextCommand()).isNull():
        answers.append(command.invoke(solver, parser.getSymbolManager()))
    return "".join(answers)


module, given = import_module(sys.argv[1]), sys.stdin.read()
started = process_time()
print({"z3": in_z3, "cvc5": in_cvc5}[sys.argv[1]](module, given), process_time() - started)
