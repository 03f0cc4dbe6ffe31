#!/bin/sh
# Runs nginx as one process in the current folder. The arguments end its listen line, such as "ssl http2".
set -eu
certificate=
case $* in *ssl*) certificate='ssl_certificate cert.pem; ssl_certificate_key key.pem;' ;; esac
cat >nginx.conf <<END
daemon off;
master_process off;
pid nginx.pid;
events { worker_connections 12000; }
http {
  access_log off;
  keepalive_requests ${REQUESTS_A_CONNECTION:-1000000000};
  client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
  server {
    listen 127.0.0.1:$PORT backlog=4096 $*;
    $certificate
    location = / { return 200 "hello, \$server_protocol\n"; }
    location = /status { stub_status; }
    location / { root .; }
  }
}
END
PATH=$PATH:/usr/sbin exec nginx -p "$PWD" -c nginx.conf -e stderr
