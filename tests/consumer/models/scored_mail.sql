select
    mail / 100 as spam_score,
    mail % 10 = 9 as is_spam
from range(100) as mails (mail)
