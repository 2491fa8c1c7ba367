"""`publius plan`: a case's lesson as the tables of the teaching guide."""

from argparse import ArgumentParser, Namespace

from ..cases import DEFAULT, get_case
from ..lesson import handouts
from ..lesson.contest import Contest
from ..questions import plan_for


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--case", default=DEFAULT, help="default: %(default)s")
    parser.add_argument("--address", default=handouts.LOCAL_ADDRESS, help="of the dashboard")


def run(arguments: Namespace) -> None:
    case = get_case(arguments.case)
    lesson = plan_for(Contest(case.counts, *case.rivals)) if case.rivals else case.lesson
    address = arguments.address.rstrip("/")
    kept = {} if case.name == DEFAULT else {"case": case.name}
    print(handouts.plan_table(lesson, address, **kept))
    if lesson.exercises:
        print(f"\n{handouts.exercise_table(lesson, address, **kept)}")
