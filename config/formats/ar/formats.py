# With the digits 0 to 9, Arabic readers expect these. So does `Intl`, in the pages' scripts.
DECIMAL_SEPARATOR = "."
THOUSAND_SEPARATOR = ","
NUMBER_GROUPING = 3
