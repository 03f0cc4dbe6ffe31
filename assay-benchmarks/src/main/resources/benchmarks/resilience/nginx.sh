#!/bin/sh
# nginx on PORT, with its default limits and all its files in this folder.
cat >nginx.conf <<CONFIG
daemon off;
pid nginx.pid;
events {}
http {
  access_log off;
  client_body_temp_path temp; proxy_temp_path temp; fastcgi_temp_path temp; uwsgi_temp_path temp; scgi_temp_path temp;
  server { listen 127.0.0.1:$PORT; location / { return 200 ok; } }
}
CONFIG
PATH=$PATH:/usr/sbin exec nginx -p "$PWD" -c nginx.conf -e stderr
