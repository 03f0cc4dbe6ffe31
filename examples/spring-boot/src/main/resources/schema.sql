create table note (
  id bigint generated always as identity primary key,
  text varchar(400) not null,
  stars int not null
);
