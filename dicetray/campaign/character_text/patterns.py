"""The pieces of text that several of the readers look for, as regular expressions."""

QUOTED = r'"(?:[^"]|"")*+"'
BRACKETS = r"(?:\((?:[^()]|\([^()]*\))*+\)|\[[^\[\]]*+\])"
DICE = r"(?<!\d)\d*[dD]\d+(?: ?[-+] ?\d+(?![\ddD]))?"
VALUE_START = r"[-+(]* ?(?:\d|@\w|[dw](?:\d|%)|df\b|(?:ceil|floor|round|abs|min|max)\()"
