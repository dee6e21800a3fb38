"""Tables made from tables: converted, merged or in long form."""
