"""Fills a new Tryton database with a company, customers and products. The argument is its configuration file."""
import sys
from decimal import Decimal

from proteus import Model, Wizard, config

CUSTOMERS = ['Quay Books', 'Quay Books Online', 'Harbour Café', '杭州西湖茶业', '杭州西湖茶业分公司', '上海明珠贸易']
PRODUCTS = [
    ('P1', 'Green tea', '4.50'),
    ('P2', 'Green tea, organic', '6.00'),
    ('P3', '龙井茶', '38.00'),
    ('P4', '龙井茶礼盒', '120.00'),
    ('P5', 'Teapot', '22.00'),
    ('P6', 'Sugar', '1.20'),
    ('P7', '茶杯', '3.80'),
]

config.set_trytond('sqlite:///harbour', config_file=sys.argv[1])


def create(model, **values):
    record = Model.get(model)(**values)
    record.save()
    return record


currency = create('currency.currency', name='Euro', code='EUR', symbol='€')
company = Wizard('company.company.config')
company.execute('company')
company.form.party = create('party.party', name='Harbour Trading')
company.form.currency = currency
company.execute('add')

for name in CUSTOMERS:
    create('party.party', name=name)

(unit,) = Model.get('product.uom').find([('name', '=', 'Unit')])
category = create('product.category', name='Goods', accounting=True)
for code, name, price in PRODUCTS:
    create('product.template', code=code, name=name, type='goods', default_uom=unit,
           salable=True, list_price=Decimal(price), account_category=category)

# The set-up wizards would otherwise open at each sign-in.
for item in Model.get('ir.module.config_wizard.item').find([]):
    item.state = 'done'
    item.save()
