<rss version="2.0">
  <channel>
    <title>a</title>
    <item><title>b</title></item>
  </channel>
</rss>
