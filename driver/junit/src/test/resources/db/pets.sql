CREATE TABLE pet (id serial PRIMARY KEY, name text NOT NULL UNIQUE);
INSERT INTO pet (name) VALUES ('Rex'), ('Tom');
