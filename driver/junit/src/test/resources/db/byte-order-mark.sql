UPDATE pet SET name = name;
