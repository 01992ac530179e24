from foldsheet.formula.expression import Constant, Operation, least, most, when


def random_expression(random, names, depth=4):
    def part():
        return random_expression(random, names, depth - 1)

    if depth == 0 or random.random() < 0.15:
        return random.choice([*names, *names, *map(Constant, (0, 1, 2, -3, 0.5))])
    match random.choice([*"++--**//", "negative", "square", "least", "most", "when"]):
        case "negative":
            return -part()
        case "square":
            return part() ** 2
        case "least":
            return least(part(), part())
        case "most":
            return most(part(), part())
        case "when":
            return when(random.choice(names) > random.choice([*names, 3.3]), part(), part())
        case sign:
            return Operation(sign, part(), part())
